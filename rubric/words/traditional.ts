/** The traditional forms of the characters in the word lists, each followed by its simplified form. */
const pairs = `
  萬万與与丟丢嚴严個个箇个臨临為为舉举麼么義义亂乱瞭了於于產产僅仅從从們们優优會会傳传偽伪體体脩修儲储關关內内冊册
  寫写衝冲沖冲決决況况準准齣出劃划則则創创刪删別别彆别製制辦办務务動动勢势區区韆千單单歷历曆历壓压參参蔘参發发髮发
  變变隻只祇只號号閤合衕同後后嚮向曏向聽听啟启員员響响迴回圍围場场壞坏處处備备復复複复夠够夾夹學学牠它實实審审對对
  導导將将盡尽儘尽侷局屬属佈布帶带幫帮幹干乾干並并併并庫库應应開开異异張张強强歸归當当噹当錄录彔录徹彻徵征誌志唸念
  總总戶户執执掃扫報报攔拦擇择掛挂損损換换據据蒐搜數数斷断無无時时顯显暫暂術术朮术機机權权條条來来闆板構构標标樣样
  覈核檢检毀毁燬毁譭毁匯汇彙汇沒没註注測测潤润潰溃滾滚滿满濾滤靈灵點点煉炼鍊链狀状環环現现畫画癥症蓋盖碼码確确離离
  種种稱称穩稳篩筛簡简類类緊紧紅红約约級级納纳線线組组細细終终經经結结繪绘給给絡络絕绝統统繼继續续維维編编縮缩網网
  職职聯联揹背緻致節节範范獲获穫获慮虑虛虚補补錶表裝装見见規规視视覽览觸触計计認认讓让議议記记許许論论設设證证証证
  評评識识訴诉詞词譯译試试話话詢询該该詳详語语誤误說说請请讀读調调謝谢責责敗败質质資资賴赖踐践轉转載载較较輸输邊边
  達达遷迁過过運运這这進进連连適适選选採采寀采釋释鐵铁鏈链銷销錯错鍵键長长閉闭問问間间閱阅際际險险隨随靜静麵面項项
  順顺須须鬚须預预領领題题風风驗验`.replace(/\s/g, '');

const simplifiedForms = new Map<number, string>();
for (let at = 0; at < pairs.length; at += 2) simplifiedForms.set(pairs.charCodeAt(at), pairs.charAt(at + 1));

/** As far as the word lists need it. No index moves. */
export function simplified(text: string): string {
  let [result, done] = ['', 0];
  for (let at = 0; at < text.length; at++) {
    const form = simplifiedForms.get(text.charCodeAt(at));
    if (!form) continue;
    result += text.slice(done, at) + form;
    done = at + 1;
  }
  return result + text.slice(done);
}
